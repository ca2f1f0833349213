"""Takes a process's records to the store: by a journal at once, and in batches on a thread."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from . import journal, store
from .batch import Batch, Header, Record
from .log import logger, warn_once

FOLDED_TOGETHER = 64
SAVING_SHARE = 0.0005  # of the time that passes
SAVE_AT_BYTES = 2 * 10**6  # of the journal, however little time has passed
PATIENCE_S = 2.0  # for a locked store
LAST_PATIENCE_S = 60.0  # at the end, for records that no journal holds


class _Unsaved:
    """A batch, and the journal of its records."""

    def __init__(self, path: Path, header: Header) -> None:
        self._path = path
        self._batch = Batch(header)
        self._recent: list[Record] = []
        self.journal: journal.Journal | None = None
        self.trouble: Exception | None = None  # why the journal lacks some records
        self.worth_saving = False

    def add(self, record: Record) -> None:
        # A step evicts the summing code from the caches, so it runs on many records at a time.
        self._recent.append(record)
        if self.journal and not self.trouble:
            try:
                self.journal.write(journal.line_of(record))
            except OSError as error:
                self.trouble = error
        if len(self._recent) >= FOLDED_TOGETHER:
            self.batch()

    def open_journal(self) -> None:
        if self.journal or self.trouble:
            return
        try:
            self.journal = journal.Journal(self._path, self._batch)
        except Exception as error:
            self.trouble = error
        earlier, self._recent = self._recent, []
        for record in earlier:
            self.add(record)

    def batch(self) -> Batch:
        recent, self._recent = self._recent, []
        for record in recent:
            self._batch.add(record)
        return self._batch


class Recorder:
    def __init__(self, path: Path, header: Callable[[], Header]) -> None:
        self._path = path
        self._header = header
        # Reentrant, since a finalizer or a signal handler may end a span at any time.
        self.lock = threading.RLock()
        self._open = _Unsaved(path, header())
        self._sealed: _Unsaved | None = None  # is being saved, or could not be
        self._saved = Batch(header())
        self._saving = threading.RLock()
        self._wake = threading.Event()
        self._woken = self._closed = self._disowned = False
        try:
            threading.Thread(target=self._keep_saving, name="graphcost", daemon=True).start()
        except RuntimeError as error:
            warn_once("thread", f"the run will be saved only when it ends: {error}")

    def add(self, record: Record, worth_saving: bool = True) -> None:
        """The caller holds the lock. Records that are not worth saving go along with the next."""
        if self._disowned:
            return
        unsaved = self._open
        if worth_saving and not unsaved.worth_saving:
            unsaved.worth_saving = True
            unsaved.open_journal()
        unsaved.add(record)
        if unsaved.journal and unsaved.journal.size > SAVE_AT_BYTES and not self._woken:
            self._woken = unsaved.worth_saving = True
            self._wake.set()

    def _seal(self) -> None:
        header = self._header()
        following = _Unsaved(self._path, header)
        if not self._closed:
            following.open_journal()  # even an empty one tells when its writer has died
        with self.lock:
            self._sealed, self._open, self._woken = self._open, following, False
            self._sealed.batch().header = header

    def _save_sealed(self, patience_s: float) -> None:
        if sealed := self._sealed:
            batch = sealed.batch()
            store.write(self._path, batch, patience_s, self._saved)
            self._sealed = None
            self._saved.absorb(batch)
            if sealed.journal:
                sealed.journal.remove()
            logger.debug("graphcost: saved to %s", self._path)
            if sealed.trouble:
                warn_once(
                    f"store {self._path}",
                    f"a kill would lose the spans since the last save: {sealed.trouble}",
                )

    def _save_abandoned(self, patience_s: float) -> None:
        with closing(journal.abandoned(self._path)) as batches:
            for batch in batches:
                store.write(self._path, batch, patience_s)

    def _is_journaled(self) -> bool:
        return not (self._open.trouble or (self._sealed and self._sealed.trouble))

    def _save(self, patience_s: float) -> None:
        try:
            self._save_abandoned(patience_s)  # first, so that runs keep the order of their starts
        except store.BusyError:
            if self._is_journaled():
                raise
        except Exception as error:
            warn_once(f"store {self._path}", f"cannot save to {self._path} from a journal: {error}")
        self._save_sealed(patience_s)
        if self._open.worth_saving:
            self._seal()
            self._save_sealed(patience_s)

    def save(self, patience_s: float | None = None, asked: bool = True) -> bool:
        """What cannot be saved now goes with the next attempt."""
        patience_s = PATIENCE_S if patience_s is None else patience_s
        # A signal handler may have interrupted a span's end, for which the saving thread waits.
        if self._disowned or not self._saving.acquire(timeout=patience_s + 2 * PATIENCE_S):
            return False
        try:
            self._save(patience_s)
        except Exception as error:
            if asked or not (isinstance(error, store.BusyError) and self._is_journaled()):
                kept = "the spans wait beside it" if self._is_journaled() else "the job goes on"
                warn_once(f"store {self._path}", f"cannot save to {self._path}: {error}; {kept}")
            return False
        finally:
            self._saving.release()
        return True

    def _keep_saving(self) -> None:
        if "pid" not in self._saved.header.metadata:  # this job may have only short-lived workers
            with suppress(Exception):
                self._save_abandoned(0)
        wait_s = 1.0
        while True:
            self._wake.wait(wait_s)
            self._wake.clear()
            if self._closed:
                return
            before_s = time.thread_time()
            self.save(asked=False)
            wait_s = min(max((time.thread_time() - before_s) / SAVING_SHARE, 1.0), 60.0)

    def close(self, at_ns: int, in_a_hurry: bool) -> None:
        """A span that ends later still goes to a journal."""
        self._closed = True
        self._wake.set()
        with self.lock:
            # Workers may have recorded, though this process has not.
            self.add(("end", at_ns), worth_saving=os.path.exists(self._path))
        self.save(LAST_PATIENCE_S if not self._is_journaled() else 0 if in_a_hurry else None, False)
        with self.lock:
            self._let_go()
            self._open = _Unsaved(self._path, self._header())
            self.add(("end", at_ns), worth_saving=False)

    def _let_go(self) -> None:
        for unsaved in (self._sealed, self._open):
            if unsaved and unsaved.journal:
                unsaved.journal.close()
        self._sealed = None

    def disown(self) -> None:
        """In a forked child: spans that were open at the fork end harmlessly, and save nothing."""
        self.lock = threading.RLock()
        self._disowned = True
        self._let_go()
