"""The method that changes the set of classes."""

from collections.abc import Iterable

from fsel_sql.api.documents import DocumentMethods
from fsel_sql.api.methods import public_method
from fsel_sql.core.errors import check_choice
from fsel_sql.documents.staging import read_class_names


class ClassMethods(DocumentMethods):
    @public_method
    def merge_classes(self, classes: str | Iterable[str | int], *, into: str) -> int:
        """Give the documents of some classes one new or existing class. This also renames a class.

        Args:
            classes: The classes to merge. `Model.suggest_merges` lists candidates.
            into: The resulting class.

        Returns:
            The number of documents relabelled.
        """
        self._store.require_corpus()
        names = [classes] if isinstance(classes, str) else list(map(str, classes))
        known_names = read_class_names(self._store)
        for name in names:
            check_choice("class", name, known_names)
        rows = self._store.run("api/steps/list_merged_labels", classes=names, target=into)
        labels = dict(zip(rows["id"].to_pylist(), rows["labels"].to_pylist(), strict=True))
        return self.relabel(labels, label_separator="")
