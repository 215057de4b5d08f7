import gc
import pickle
import sys
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import grundy


def test_arrays_go_in_as_heaps() -> None:
    for kind in ("u1", "i2", ">i4", "u8"):
        assert grundy.nim(np.arange(9).astype(kind)[::2]) == grundy.nim(0, 2, 4, 6, 8)
    assert grundy.nim(np.int64(3), np.array(4), range(2)) == grundy.nim(3, 4, 0, 1)
    assert grundy.tree(np.array([[1, 2], [2, 3]])) == grundy.tree("1-2 2-3")
    with pytest.raises(grundy.InputError):
        grundy.nim(np.array([1, -1]))
    with pytest.raises(TypeError):
        grundy.nim(np.array([1.5]))


def test_a_path_is_a_file(tmp_path: Path) -> None:
    heaps = tmp_path / "heaps.txt"
    heaps.write_text("7 8 9")
    assert grundy.nim(heaps) == grundy.nim(7, 8, 9)


def test_a_list_that_holds_itself() -> None:
    loop: list[object] = []
    loop.append(loop)
    with pytest.raises(grundy.InputError):
        grundy.nim(loop)


def test_sequences_are_shared_and_read_only() -> None:
    sequence = grundy.sequence(grundy.kayles, 200)
    assert sequence.period == grundy.Period(length=12, start=71, saltus=0, proven=True)
    values = sequence.values
    del sequence
    gc.collect()
    assert not values.flags.owndata
    assert not values.flags.writeable
    assert list(values) == [grundy.grundy(grundy.octal("0.77")(n)) for n in range(200)]
    assert list(grundy.sequence(grundy.nim, 300).values) == list(range(300))
    assert len(grundy.sequence("0.77", 0).values) == 0


def test_sequences_need_no_numpy(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, "numpy", None)
    values = grundy.sequence(grundy.subtraction(1, 2), 5).values
    assert (values.readonly, values.tolist()) == (True, [0, 1, 2, 0, 1])


def test_isolated_vertices() -> None:
    assert str(grundy.node_kayles(nx.empty_graph(3)).value) == "*"
    graph = nx.path_graph(3)
    graph.add_node("alone")
    assert str(grundy.graph(graph, root=0).value) == "*2"
    assert grundy.graph(graph, root="alone").value == 0
    assert grundy.tokens(graph, at=["alone", 0]).outcome == "D"


def test_nodes_of_any_kind() -> None:
    grid = grundy.snort(nx.grid_2d_graph(2, 3), only_left=(0, 0))
    assert grid.value == grundy.snort(grundy.grid(2, 3), only_left=1).value
    assert pickle.loads(pickle.dumps(grid)) == grid
    alike = nx.path_graph([1, "1", "01", -1])
    assert str(grundy.tree(alike, root=1).value) == "*3"
    with pytest.raises(grundy.InputError, match="not a node"):
        grundy.tree(alike, root=7)


def test_multigraphs_arcs_and_colours() -> None:
    assert grundy.graph(nx.MultiGraph([(0, 1), (0, 1)])).value == 0
    assert grundy.tokens(nx.DiGraph([(0, 1)]), at=[0]).outcome == "N"
    assert grundy.tokens(nx.Graph([(0, 1)]), at=[0]).outcome == "D"
    stalk = nx.Graph([(0, 1, {"color": "blue"}), (1, 2, {"colour": "red"})])
    assert str(grundy.hackenbush(stalk, root=0).value) == "1/2"
