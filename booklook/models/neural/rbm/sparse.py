"""Products with a sparse matrix whose pattern stays while its values change."""

import warnings
from functools import cached_property

import torch
from torch.nn.functional import embedding_bag

from booklook.shelves import Shelves


class Pattern:
    """Readers by books, with an entry wherever some shelves have one."""

    def __init__(self, shelves: Shelves, device: torch.device) -> None:
        self.shape = shelves.shape
        self.readers, self.books, self._starts = (
            torch.tensor(rows, dtype=torch.long, device=device)
            for rows in (shelves.readers, shelves.books, shelves.starts)
        )

    def sum_by_reader(self, values: torch.Tensor, of_books: torch.Tensor) -> torch.Tensor:
        """The matrix with these values, times `of_books`."""
        return embedding_bag(self.books, of_books, self._starts[:-1], mode="sum", per_sample_weights=values)

    def sum_by_book(self, values: torch.Tensor, of_readers: torch.Tensor) -> torch.Tensor:
        """Its transpose, times `of_readers`."""
        order, readers, starts = self._by_book
        return embedding_bag(readers, of_readers, starts, mode="sum", per_sample_weights=values[order])

    def products(self, of_readers: torch.Tensor, of_books: torch.Tensor) -> torch.Tensor:
        """Each entry's reader's row times its book's."""
        zeros = of_readers.new_zeros(len(self.books))
        with warnings.catch_warnings(action="ignore"):  # that torch's CSR matrices are in beta
            matrix = torch.sparse_csr_tensor(self._starts, self.books, zeros, self.shape, check_invariants=False)
        return torch.sparse.sampled_addmm(matrix, of_readers, of_books.T).values()

    @cached_property
    def _by_book(self) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        books, order = self.books.sort(stable=True)
        return order, self.readers[order], torch.searchsorted(books, torch.arange(self.shape[1], device=books.device))
