import ast
import json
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
STUBS = ast.parse(Path(_builtins.__file__).with_suffix(".pyi").read_text()).body
DECLARED = {node.name: node for node in STUBS if isinstance(node, ast.FunctionDef)}


def test_the_stubs_follow_the_registry() -> None:
    assert sorted(DECLARED) == _builtins.__all__
    for name, stub in DECLARED.items():
        usage = getattr(grundy, name).__doc__.splitlines()[0]
        assert [a.arg for a in stub.args.kwonlyargs] == re.findall(r"(\w+)=", usage), name
        unnamed = re.findall(r"\b\w+(?=[,)])", usage)
        assert " or " in usage or len(stub.args.posonlyargs) == len(unnamed)


def test_the_stubs_name_what_the_examples_give() -> None:
    listing = json.loads(subprocess.check_output([*COMMAND, "help", "--json"]))
    for entry in listing["rulesets"]:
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
