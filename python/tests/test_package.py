import ast
import json
import os
import re
import signal
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import grundy
from grundy import _builtins

COMMAND = [sys.executable, "-m", "grundy"]
INSTALLED_STUBS = Path(_builtins.__file__).with_suffix(".pyi")
SOURCE_STUBS = Path(__file__).parents[1] / "grundy/_builtins.pyi"
# Any other unnamed parameter of a ruleset is taken for an integer.
KINDS = {"board": "_Text", "strip": "_Text", "code": "str", "edges": "_Edges", "arcs": "_Edges"}


def declared_in(stubs: str) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in ast.parse(stubs).body if isinstance(node, ast.FunctionDef)}


def rulesets() -> list[dict[str, str]]:
    return json.loads(subprocess.check_output([*COMMAND, "help", "--json"]))["rulesets"]


def parameter(word: str) -> str:
    if word.endswith("..."):
        return f"*{word[:-3]}: _Naturals"
    if word.endswith("="):
        return f"{word[:-1]}: _Vertices = None"
    if word.startswith("["):
        return f"{word[1:-1].replace(' ', '_')}: Iterable[SupportsIndex]"
    return f"{word}: {KINDS.get(word, 'SupportsIndex')}"


def stub_of(usage: str) -> str:
    """The declaration of a ruleset with a usage such as `cram(board or rows, columns)`."""
    name, inside, *heaps = re.findall(r"[^()]+", usage)
    forms = inside.split(" or ")
    stub = ""
    for form in forms:
        words = [parameter(word) for word in form.split(", ")]
        if "..." not in form:
            unnamed = len(words) - form.count("=")
            words[unnamed:unnamed] = ["/", "*"] if "=" in form else ["/"]
        stub += "@overload\n" if len(forms) > 1 else ""
        stub += f"def {name}({', '.join(words)}) -> {'HeapRule' if heaps else 'Position'}: ...\n"
    return stub


def bless() -> None:
    """Rewrites `__all__`, and declares each ruleset that the stubs lack."""
    stubs = SOURCE_STUBS.read_text()
    known = declared_in(stubs)
    new = "".join(stub_of(entry["usage"]) for entry in rulesets() if entry["name"] not in known)
    stubs = stubs.replace("def outcome(", f"{new}def outcome(")
    SOURCE_STUBS.write_text(re.sub(r"__all__ = [^]]*]", f"__all__ = {_builtins.__all__}", stubs))
    subprocess.run([sys.executable, "-m", "ruff", "format", SOURCE_STUBS], check=True)
    INSTALLED_STUBS.write_text(SOURCE_STUBS.read_text())


if "BLESS" in os.environ:
    bless()
DECLARED = declared_in(INSTALLED_STUBS.read_text())


def test_the_stubs_follow_the_registry() -> None:
    assert sorted(DECLARED) == _builtins.__all__, "BLESS=1 declares a new ruleset"
    for name, stub in DECLARED.items():
        usage = getattr(grundy, name).__doc__.splitlines()[0]
        assert [a.arg for a in stub.args.kwonlyargs] == re.findall(r"(\w+)=", usage), name
        unnamed = re.findall(r"\b\w+(?=[,)])", usage)
        assert " or " in usage or len(stub.args.posonlyargs) == len(unnamed)


def test_the_stubs_name_what_the_examples_give() -> None:
    for entry in rulesets():
        assert eval(entry["example"], vars(grundy).copy()) == grundy.parse(entry["example"])
    samples = {"_Game": grundy.nim(1), "SupportsIndex": 3}
    for name, stub in DECLARED.items():
        kinds = [ast.unparse(a.annotation) for a in stub.args.posonlyargs]
        if kinds and set(kinds) <= set(samples):
            try:
                result = getattr(grundy, name)(*(samples[kind] for kind in kinds))
            except grundy.InputError:
                continue
            declared = ast.unparse(stub.returns).split("[")[0].replace("_Outcome", "str")
            assert type(result).__name__ == declared, name


def test_importing_needs_no_other_package() -> None:
    check = "import grundy, sys; assert not {'numpy', 'networkx', 'dask'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_the_command() -> None:
    assert b"Value *3" in subprocess.check_output([*COMMAND, "nim(1, 2)"])
    assert subprocess.run([*COMMAND, "nim("], capture_output=True).returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_explorer_starts_workers_and_stops_at_ctrl_c() -> None:
    words = [*COMMAND, "serve", "--no-open", "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            request = urllib.request.Request(
                f"{address}api/solve",
                b'{"program": "nim(1, 2)"}',
                {"Content-Type": "application/json"},
            )
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"*3" in direct.open(request, timeout=30).read()
            server.send_signal(signal.SIGINT)
            assert server.wait(10) == 130
        finally:
            server.kill()


def test_ctrl_c_from_a_thread_that_needs_the_gil() -> None:
    program = (
        "import _thread, signal, threading, grundy\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "threading.Timer(0.2, _thread.interrupt_main).start()\n"
        "try: grundy.solve('domineering(12, 12)', timeout=40)\n"
        "except KeyboardInterrupt: print(grundy.nim(1, 2).value)"
    )
    start = time.monotonic()
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "*3\n"
    assert time.monotonic() - start < 20


def test_the_notebook() -> None:
    notebook = nbformat.read(Path(__file__).parents[2] / "examples/tour.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    NotebookClient(notebook, timeout=120).execute()
    shown = {
        kind for c in notebook.cells for o in c.get("outputs", []) for kind in o.get("data", ())
    }
    assert {"image/svg+xml", "text/html"} <= shown
