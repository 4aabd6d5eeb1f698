"""What counts as a group. Nothing slow is imported here, so that a wrong one is refused at once."""

from collections.abc import Sequence

from booklook.errors import BookLookError

FEWEST_MEMBERS, MOST_MEMBERS = 2, 300
MAX_READ = 0.25  # which is nobody of two or three, and 75 of 300


def check_members(members: Sequence[str], max_read: float) -> list[str]:
    """The distinct members, sorted so that their order changes nothing."""
    distinct = sorted(set(members))
    if not FEWEST_MEMBERS <= len(distinct) <= MOST_MEMBERS:
        way_out = "Name fewer." if len(distinct) > MOST_MEMBERS else "For one reader, use `booklook recommend`."
        raise BookLookError(
            f"A group has {FEWEST_MEMBERS} to {MOST_MEMBERS} members, and you named {len(distinct):,}. {way_out}"
        )
    if not 0 <= max_read <= 1:
        raise BookLookError(f"--max-read is a share from 0 to 1, such as {MAX_READ}, and you gave {max_read:g}.")
    return distinct
