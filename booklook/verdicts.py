"""The rating that stands for a bare "love" or "didn't love"."""

from booklook_loaders.scale import Scale

HATE_SHARE = 0.4  # of the top, so two stars of five. One reader's half star can lower the other end of the scale.


def usual_rating(scale: Scale, *, is_love: bool) -> float:
    return scale.top if is_love else max(round(HATE_SHARE * scale.top, 9), scale.low)
