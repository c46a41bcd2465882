"""Running chapters in a Jupyter kernel, once for all formats."""

import json
import os
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from hwlib.publish.execute.run import (
    CellError,
    ChapterRun,
    code_of,
    data_environment,
    has_expressions,
)
from hwlib.publish.source.chapter import Block, Chapter
from hwlib.publish.source.settings import Values
from hwlib.publish.workers import on_interrupt, say

_RECORDER = "__import__('hwlib.publish.execute.recorder').publish.execute.recorder"
_START = f"""
get_ipython().reset(new_session=False)
{_RECORDER}.start()
__import__('sys').path.insert(1, {{folder!r}})
"""


class Kernel:
    """This interpreter as a kernel in the report's folder. It can run one chapter after another."""

    def __init__(self, root: Path, exact_data: bool = True) -> None:
        self.root, self.exact_data = root, exact_data

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            scratch = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            # Without the user's kernel list, the one kernel is the interpreter that runs hwlib.
            manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
            if os.name == "posix":  # kernels that start together could pick the same TCP port
                manager.transport, manager.ip = "ipc", f"{scratch}/kernel"
            self._client = NotebookClient(
                new_notebook(cells=[new_code_cell()]),
                km=manager,
                record_timing=False,
                coalesce_streams=True,
                shutdown_kernel="immediate",
                extra_arguments=[
                    "--IPKernelApp.capture_fd_output=False",
                    "--HistoryManager.enabled=False",
                ],
            )
            variables = {
                **os.environ,
                **data_environment(self.exact_data),
                # Chapters run side by side, and one thread also gives the same sums every time.
                **{f"{name}_NUM_THREADS": "1" for name in ("OPENBLAS", "OMP", "MKL")},
                "IPYTHONDIR": scratch,
                "MPLBACKEND": "module://matplotlib_inline.backend_inline",
                "PYTHONHASHSEED": "0",
                "QUARTO_DOCUMENT_PATH": str(self.root),
            }
            stack.enter_context(
                self._client.setup_kernel(cwd=str(self.root), env=variables, cleanup_kc=True)
            )
            kill = manager.provisioner.process.kill  # type: ignore[union-attr]
            on_interrupt.add(kill)
            stack.callback(on_interrupt.discard, kill)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.close()

    def run(self, chapter: Chapter, values: Values) -> ChapterRun:
        block, blocks = Block("cell", ""), []
        try:
            self._execute(_START.format(folder=str((self.root / chapter.path).parent)))
            for block in chapter.blocks:
                blocks.append(self._run_block(block, values))
                for output in blocks[-1].outputs:
                    if output.get("name") == "stderr":
                        warning = output["text"].strip().partition("\n")[0]
                        say(f"{chapter.name}, cell at line {block.places[0].line}: {warning}")
            return ChapterRun(
                chapter.with_blocks(blocks), **self._evaluate(f"{_RECORDER}.finish()")
            )
        except CellExecutionError as error:
            raise CellError.at(chapter, block, error.ename, error.evalue) from None
        except DeadKernelError:
            raise CellError.at(chapter, block, "Crash", "Python died; is memory short?") from None

    def _run_block(self, block: Block, values: Values) -> Block:
        if block.kind == "cell":
            may_fail = bool(block.options.get("error"))
            return replace(block, outputs=self._execute(code_of(block, values), may_fail))
        if has_expressions(block):
            return replace(
                block, text=self._evaluate(f"{_RECORDER}.fill({block.text!r}, globals())")
            )
        return block

    def _execute(self, code: str, may_fail: bool = False) -> list[dict[str, Any]]:
        cell = new_code_cell(code, metadata={"tags": ["raises-exception"] if may_fail else []})
        return list(self._client.execute_cell(cell, 0, store_history=False).outputs)

    def _evaluate(self, expression: str) -> Any:
        outputs = self._execute(
            f"display({{'text/plain': __import__('json').dumps({expression})}}, raw=True)"
        )
        return json.loads(outputs[-1]["data"]["text/plain"])
