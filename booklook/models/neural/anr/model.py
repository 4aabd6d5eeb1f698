import numpy as np
import torch

from booklook.archive import Arrays
from booklook.models.aspects import Aspect
from booklook.models.bias import Bias
from booklook.models.findings import Findings
from booklook.models.neural.anr.course import Course, Examples
from booklook.models.neural.anr.documents import NOTHING, Documents, shelved_reviews
from booklook.models.neural.anr.network import AspectNetwork, AspectReader, CoAttention, PlainJudge
from booklook.models.neural.anr.settings import AnrSettings
from booklook.models.neural.anr.word_vectors import first_vectors
from booklook.models.neural.base import NeuralModel, as_arrays, restored, spread_left, unexplained
from booklook.reviews import Side
from booklook.shelves import Shelves
from booklook.snapshot import Community, Pairs, Queries

DOCUMENTS_AT_ONCE = 512
WORDS_SHOWN = 5


class Anr(NeuralModel[AnrSettings]):
    """The file holds the network and its vocabulary. Documents are made from the reviews when they are needed."""

    name = "anr"
    settings_type = AnrSettings

    def _learn_network(self, biases: Bias, validation: Shelves, device: torch.device) -> Arrays:
        settings, shelves = self.settings, biases.snapshot.shelves
        course = Course(biases.snapshot, self.supplies.reviews, settings, device)
        spread = spread_left(biases)
        lessons, checks = (
            Examples(part.readers, part.books, unexplained(biases, part) / spread)
            for part in (shelves.rated(), validation)
        )
        reader = AspectReader(first_vectors(course.vocabulary, settings), settings)
        first, second = AspectNetwork(reader, PlainJudge(settings)), AspectNetwork(reader, CoAttention(settings))
        course.teach("Pre-training the aspects", first, lessons, checks, settings.pretraining)
        epochs = course.teach("Training anr", second, lessons, checks, settings.epochs)
        trust = course.trust(second, checks)
        self.findings = Findings({"best_epoch": epochs, "trust": trust})
        return as_arrays(second) | {"vocabulary": course.vocabulary, "gain": np.array(trust * spread)}

    def _prepare(self) -> None:
        super()._prepare()
        settings, (rows, size) = self.settings, self.parameters["network.reader.vectors"].shape
        network = restored(
            lambda: AspectNetwork(AspectReader(torch.empty(rows - 1, size), settings), CoAttention(settings)),
            self.parameters,
        )
        self._reader, self._judge = network.reader, network.judge
        # Filled as books are asked about. The last place is that of an unknown book.
        self._book_aspects = np.zeros((len(self.snapshot.books) + 1, settings.aspects, settings.aspect_size), "f4")
        self._is_encoded = np.zeros(len(self._book_aspects), bool)

    def lift(self, queries: Queries, pairs: Pairs) -> np.ndarray:
        readers = self._encode("reader", queries.community, queries.askers[pairs.queries], pairs.books)
        books = self._encode_books(pairs.books, queries.own_rows[pairs.queries])
        weights, scores = self._weigh(torch.tensor(readers), torch.tensor(books))
        return (weights * scores).sum(axis=1)

    def aspects(self, query: Queries, book: int) -> list[Aspect]:
        if not self.parameters["gain"]:  # the network has no say, so its attention explains nothing
            return []
        books = np.array([book])
        of_reader = self._documents("reader", query.community, query.askers).words(query.askers, left_out=books)
        of_book = self._documents("book", self.snapshot.community, books).words(books, left_out=query.own_rows)
        documents = torch.tensor(of_reader), torch.tensor(of_book)
        [weights], [scores] = self._weigh(*map(self._reader, documents))
        reader_words, book_words = (self._most_attended(document) for [document] in documents)
        return list(map(Aspect, weights.tolist(), scores.tolist(), reader_words, book_words, strict=True))

    def _weigh(self, readers: torch.Tensor, books: torch.Tensor) -> tuple[np.ndarray, np.ndarray]:
        """Pairs by aspects: the weights, and the scores on the library's scale."""
        weights, scores = self._judge.judge(readers, books)
        return weights.double().numpy(), scores.double().numpy() * self.parameters["gain"]

    def _encode_books(self, books: np.ndarray, readers: np.ndarray) -> np.ndarray:
        """A book reads the same to every reader who has not shelved it, so that much is remembered."""
        community = self.snapshot.community
        is_own = ~np.isnan(community.shelves.look_up(community.shelves.states, readers, books))
        if len(new := np.unique(books[~is_own & ~self._is_encoded[books]])):
            self._book_aspects[new] = self._encode("book", community, new, np.full(len(new), NOTHING))
            self._is_encoded[new] = True
        aspects = self._book_aspects[books]
        if is_own.any():
            aspects[is_own] = self._encode("book", community, books[is_own], readers[is_own])
        return aspects

    def _encode(self, side: Side, community: Community, owners: np.ndarray, others: np.ndarray) -> np.ndarray:
        """The aspects of each owner's document without the pair's own review. Equal documents are read once."""
        documents = self._documents(side, community, owners)
        asked = np.column_stack([owners, np.where(documents.holds(owners, others), others, NOTHING)])
        distinct, places = np.unique(asked, axis=0, return_inverse=True)
        parts = np.array_split(distinct, 1 + len(distinct) // DOCUMENTS_AT_ONCE)
        return torch.cat([self._reader(torch.tensor(documents.words(*part.T))) for part in parts]).numpy()[places]

    def _most_attended(self, document: torch.Tensor) -> list[list[str]]:
        vocabulary = self.parameters["vocabulary"]
        return [vocabulary.iloc[words - 1].tolist() for words in self._reader.most_attended(document, WORDS_SHOWN)]

    def _documents(self, side: Side, community: Community, owners: np.ndarray) -> Documents:
        written = shelved_reviews(self.supplies.reviews, side, owners, community, self.snapshot.books["book"])
        return Documents(written, side, self.parameters["vocabulary"], self.settings.length)
