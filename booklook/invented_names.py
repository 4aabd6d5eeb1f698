"""Words from which the invented library makes up its titles, authors and readers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Vocabulary:
    """A title is one of `patterns`, filled with a quality, a thing and a place. Every title names a made-up place."""

    patterns: list[str]
    qualities: list[str]
    things: list[str]
    places: list[str]
    series: str


def _list(text: str) -> list[str]:
    return text.split(", ")


GENRES = {
    "fantasy": Vocabulary(
        _list("The {quality} {thing} of {place}, A {thing} for {place}, {place}'s {quality} {thing}"),
        _list("Ashen, Hollow, Gilded, Sleeping, Thorned, Nameless, Salt, Winter"),
        _list("Crown, Wyrm, Lantern, Witch, Banner, Forge, Gate, Raven"),
        _list("Varrowmere, Ilthane, Caer Oswy, Drummerach, Eldersay, Morvanth, Tessaly Deep, Quillhaven"),
        "The {place} Cycle",
    ),
    "science fiction": Vocabulary(
        _list("The {place} {thing}, {quality} {thing} to {place}, The {quality} {thing} at {place}"),
        _list("Last, Silent, Slow, Cold, Broken, Outbound, Second, Dark"),
        _list("Signal, Orbit, Relay, Convoy, Engine, Transit, Beacon, Protocol"),
        _list(
            "Kessary Station, Tau Merrin, Oxbow Nine, New Calloway, Perrin's Drift, Ysolde Minor, Halcyx, Zennor Ring"
        ),
        "The {place} Sequence",
    ),
    "mystery": Vocabulary(
        _list("The {quality} {thing} of {place}, A {thing} at {place}, The {place} {thing}"),
        _list("Missing, Drowned, Crooked, Late, Forged, Quiet, Seventh, Borrowed"),
        _list("Witness, Verdict, Lodger, Ledger, Curate, Key, Confession, Stranger"),
        _list("Nether Pellow, Gallowby, Sallow Quay, Tarnwick, Upper Crake, Marlpit Lane, Cobbold Hall, Fennick Cross"),
        "The {place} Mysteries",
    ),
    "romance": Vocabulary(
        _list("One {quality} {thing} in {place}, A {thing} in {place}, The {quality} {thing} at {place}"),
        _list("Reckless, Stolen, Golden, Unlikely, Rainy, Secret, Perfect, Accidental"),
        _list("Summer, Promise, Waltz, Wedding, Courtship, Kiss, Weekend, Proposal"),
        _list("Larkmere Bay, Port Amaryl, Bellacorte, Honeywick, Saint Orielle, Plover Cove, Rosenvale, Villa Sereta"),
        "The {place} Sisters",
    ),
    "history": Vocabulary(
        _list("The {quality} {thing} of {place}, {place} and the {quality} {thing}, The {thing} of {place}"),
        _list("Long, Forgotten, Bitter, Great, Unfinished, Northern, Merchants', Paper"),
        _list("Siege, Republic, Winter, Treaty, Rebellion, Voyage, Famine, Dynasty"),
        _list("Ostrevia, Karsholm, Valdemoor, Tirazun, Brennmark, Lusavar, Old Sarqand, Meridonia"),
        "Annals of {place}",
    ),
    "literary fiction": Vocabulary(
        _list("The {quality} {thing} of {place}, {quality} {thing} from {place}, The {place} {thing}"),
        _list("Small, Ordinary, Patient, Unsent, Distant, Lesser, Tender, Remaining"),
        _list("Hours, Letters, Orchards, Mercies, Daughters, Rooms, Tides, Swimmers"),
        _list("Alder Reach, Wenlow, Cape Ansel, Millrace Street, Inishvarra, Dunmarrow, Little Tessin, Harrowfen"),
        "The {place} Novels",
    ),
}

FIRST_NAMES = _list(
    "Mira, Ada, Amara, Anders, Anika, Arjun, Beatriz, Bram, Callum, Carmen, Chidi, Cleo, Dara, Dmitri, Edith, Elias, "
    "Emeka, Esme, Farah, Felix, Freya, Gideon, Greta, Hana, Hugo, Idris, Imogen, Ines, Ivo, Jonas, Juno, Kamal, Keiko, "
    "Kofi, Lars, Leila, Lucia, Malik, Maren, Mateo, Mei, Nadia, Niall, Noor, Odile, Omar, Orla, Pablo, Petra, Priya, "
    "Quentin, Rafael, Rosa, Ruben, Sana, Selma, Soren, Tamsin, Tariq, Theo, Una, Uri, Vera, Viktor, Wanda, Wen, "
    "Ximena, Yara, Yusuf, Zofia"
)
SURNAME_STARTS = _list(
    "Ashen, Bellam, Corran, Dunner, Fenner, Garrow, Hasker, Kester, Lorren, Merrow, Ossen, Pellam, Quarren, Tarren, Vel"
)
SURNAME_ENDS = _list("vane, brook, combe, dahl, grove, holm, more, quist, thorpe, wick, stead, field")
