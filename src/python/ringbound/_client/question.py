"""Turns the arguments of a call into a request."""

from __future__ import annotations

import json
import numbers
import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from .._algorithm import Algorithm
from .._snapshot import VARIABLE
from .errors import UsageError
from .job import Job
from .program import environment

if TYPE_CHECKING:
    from .capture import Capture


class Question:
    """It keeps the snapshots of its classes, so it can be asked again about the same text."""

    def __init__(self, command: str, arguments: Mapping[str, object]) -> None:
        self.folder = os.getcwd()
        self._environment = environment()
        self._scratch = ""
        self._captures: dict[str, Capture] = {}
        self._arguments = arguments  # A trace among them must outlive the question.
        given = arguments.get("algorithm")
        if isinstance(given, Iterable) and not isinstance(given, (str, bytes, type)):
            arguments = {**arguments, "algorithm": (given := list(given))}
        self._names = {x for x in (given if isinstance(given, list) else []) if isinstance(x, str)}
        self.request: dict[str, Any] = {"command": command}
        for key, value in arguments.items():
            if value is not None:
                self.request[key.rstrip("_")] = self._json_of(key, value)
        self._stamps = self._stamps_of_files()

    def scratch(self, name: str) -> str:
        """The path of a file that lasts as long as this question."""
        if not self._scratch:
            self._scratch = tempfile.mkdtemp(prefix="ringbound-")
            weakref.finalize(self, shutil.rmtree, self._scratch, ignore_errors=True)
        return os.path.join(self._scratch, name)

    def start(self, **more: object) -> Job:
        return Job({**self.request, **more}, self.folder, self._environment)

    def check_files_are_unchanged(self) -> None:
        for path, stamp in self._stamps_of_files().items():
            if stamp != self._stamps[path]:
                raise UsageError(f"{path} has changed since this report; ask the question again")

    def with_places(self, value: Any) -> Any:
        """Of a report: where it names a line of a snapshot, it gets the user's file or cell."""
        if not self._captures:
            return value
        if isinstance(value, dict):
            return {key: self.with_places(part) for key, part in value.items()}
        if isinstance(value, list):
            return list(map(self.with_places, value))
        if isinstance(value, str) and ":" in value:
            names = "|".join(map(re.escape, self._captures))
            pattern = rf"(?<![\w./-])({names}):(\d+)"
            return re.sub(pattern, lambda at: self._captures[at[1]].place(int(at[2])), value)
        return value

    def _stamps_of_files(self) -> dict[str, object]:
        stamps: dict[str, object] = {}
        for key in ("algorithm", "task", "graph", "ids"):
            if isinstance(name := self.request.get(key), str):
                name = name.lstrip("@").partition("::")[0]
                path = os.path.join(self.folder, name)
                is_file = os.path.isfile(path)
                stamps[name] = is_file and (os.path.getmtime(path), os.path.getsize(path))
        return stamps

    def _json_of(self, key: str, value: Any) -> Any:
        if isinstance(value, type) and key == "algorithm":
            return self._name_of_snapshot(value)
        if isinstance(value, Algorithm):
            raise UsageError(f"pass the class {type(value).__name__}, and not an instance of it")
        if isinstance(value, (str, bytes, os.PathLike)):
            return _text_of(value)
        if isinstance(value, bool):
            return value
        if isinstance(value, numbers.Integral):
            # JSON has no larger integers.
            return int(value) if abs(int(value)) < 2**63 else str(value)
        if isinstance(value, numbers.Real):
            return float(value) if abs(value) < float("inf") else str(value)
        if key == "graph" and hasattr(value, "is_directed"):
            return json.dumps(_node_link_data(value))
        if key == "reports" and isinstance(value, Mapping):
            descriptor, path = tempfile.mkstemp(".json", dir=self.scratch(""))
            with open(descriptor, "w") as file:
                json.dump(dict(value), file)
            return path
        if isinstance(value, Mapping):
            return {str(name): self._json_of(key, item) for name, item in value.items()}
        if hasattr(value, "tolist"):
            return self._json_of(key, value.tolist())
        if isinstance(value, Iterable):
            items = [self._json_of(key, item) for item in value]
            if key == "graph":
                return [
                    f"{x[0]}-{x[1]}" if isinstance(x, list) and len(x) == 2 else x for x in items
                ]
            return items
        raise UsageError(f"`{key}` cannot take {value!r}")

    def _name_of_snapshot(self, kind: type) -> str:
        from .capture import Capture

        if not issubclass(kind, Algorithm) or kind is Algorithm:
            raise UsageError(f"{kind.__name__} must be a subclass of ringbound.Algorithm")
        name, count = kind.__name__, 1
        while name in self._names:
            count += 1
            name = f"{kind.__name__}-{count}"
        self._names.add(name)
        capture = self._captures[name] = Capture(kind)
        folder = self._environment[VARIABLE] = self.scratch("snapshots")
        os.makedirs(folder, exist_ok=True)
        with open(os.path.join(folder, name), "wb") as file:
            file.write(capture.snapshot.to_bytes())
        return name


def _text_of(value: Any) -> Any:
    data = os.fsencode(value)
    try:
        return data.decode()
    except UnicodeDecodeError:
        return {"bytes": list(data)}


def _node_link_data(graph: Any) -> dict[str, Any]:
    """Of a networkx graph. Its own function has other keys from one version to the next."""

    def plain(value: Any) -> Any:
        is_whole = isinstance(value, float) and value.is_integer()
        return int(value) if is_whole or isinstance(value, numbers.Integral) else str(value)

    links = [
        {"source": plain(source), "target": plain(target)}
        | ({} if weight is None else {"weight": plain(weight)})
        for source, target, weight in graph.edges(data="weight")
    ]
    return {
        "directed": graph.is_directed(),
        "multigraph": graph.is_multigraph(),
        "nodes": [{"id": plain(node)} for node in graph.nodes],
        "links": links,
    }
