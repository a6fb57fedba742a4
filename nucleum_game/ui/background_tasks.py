"""Background execution of blocking work, such as disk reads, off the UI thread."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any

from nucleum_game.storage.saves import SaveError


class BackgroundTaskQueue:
    """A FIFO task queue with one worker. Tasks run synchronously until `start_worker`."""

    def __init__(self) -> None:
        self._executor: ThreadPoolExecutor | None = None
        self._pending_tasks: deque[tuple[Future[Any], Callable[[Callable[[], Any]], None]]] = (
            deque()
        )

    def start_worker(self) -> None:
        """Run subsequent tasks on a worker thread; `deliver_results` invokes their callbacks."""
        self._executor = ThreadPoolExecutor(1, thread_name_prefix="background-tasks")

    @property
    def has_pending_tasks(self) -> bool:
        """Whether any task's result has not been delivered yet."""
        return bool(self._pending_tasks)

    def submit_task[T](
        self,
        task: Callable[[], T],
        on_success: Callable[[T], object],
        on_error: Callable[[SaveError], object] | None = None,
    ) -> None:
        """Run `task`, passing its result to `on_success` or its `SaveError` to `on_error`.

        Both callbacks run on the calling thread.
        """
        deliver = partial(_deliver_result, on_success, on_error)
        if self._executor:
            self._pending_tasks.append((self._executor.submit(task), deliver))
        else:
            deliver(task)

    def deliver_results(self) -> bool:
        """Invoke the callbacks of completed tasks without blocking. Return whether any ran."""
        has_delivered = False
        while self._pending_tasks and self._pending_tasks[0][0].done():
            future, deliver = self._pending_tasks.popleft()
            deliver(future.result)
            has_delivered = True
        return has_delivered


def _deliver_result(
    on_success: Callable[[Any], object],
    on_error: Callable[[SaveError], object] | None,
    get_result: Callable[[], Any],
) -> None:
    try:
        value = get_result()
    except SaveError as error:
        if on_error is None:
            raise
        on_error(error)
    else:
        on_success(value)
