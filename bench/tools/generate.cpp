// Writes a benchmark input to standard output, the same on every machine.
//
//   generate heaps COUNT LARGEST
//   generate nim-cases|composite-cases COUNT
//   generate tree|path|shuffled-path|ring|ladder|random EDGES
//
// For a graph it also prints, on standard error, the place (from 1) of an edge whose cut
// is hard to find as a winning move: one on the ring, or else one that carries few others.
#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace {

// The standard fixes this engine's output, but not that of its distributions or of std::shuffle.
std::mt19937_64 engine(1);

uint64_t between(uint64_t low, uint64_t high) {
    return low + static_cast<uint64_t>(static_cast<__uint128_t>(engine()) * (high - low + 1) >> 64);
}

template <class T>
void shuffle_from(size_t first, std::vector<T>& items) {
    for (size_t i = first + 1; i < items.size(); ++i) std::swap(items[i], items[between(first, i)]);
}

void put(uint64_t number, char separator) {
    char text[21];
    char* end = std::to_chars(text, text + 20, number).ptr;
    *end++ = separator;
    fwrite_unlocked(text, 1, end - text, stdout);
}

void put_heaps(uint64_t count, uint64_t largest) {
    put(count, '\n');
    for (uint64_t i = 1; i <= count; ++i) put(between(1, largest), i < count ? ' ' : '\n');
}

struct Graph {
    uint32_t vertices = 1;
    std::vector<std::pair<uint32_t, uint32_t>> edges;
    size_t marked = 0;

    void attach_to(uint32_t parent) { edges.emplace_back(parent, ++vertices); }

    void grow_path(size_t total_edges) {
        while (edges.size() < total_edges) attach_to(vertices);
    }

    void grow_trees(size_t total_edges) {
        while (edges.size() < total_edges) attach_to(between(1, vertices));
    }

    void grow_chords(size_t total_edges) {
        while (edges.size() < total_edges) {
            const uint32_t from = between(1, vertices);
            edges.emplace_back(from, between(1, vertices));
        }
    }

    void grow_ladder(size_t total_edges) {
        attach_to(1);
        while (edges.size() + 3 <= total_edges) {
            attach_to(vertices - 1);
            attach_to(vertices - 1);
            edges.emplace_back(vertices - 1, vertices);
        }
    }

    // Only younger edges can hang from an edge, so one of the last hundred carries few.
    void mark_young_edge() {
        marked = edges.size() - between(1, std::min<size_t>(100, edges.size()));
    }

    // Renames every vertex but the root, and reorders the edges and their ends.
    void shuffle() {
        std::vector<uint32_t> names(vertices + 1);
        std::iota(names.begin(), names.end(), 0);
        shuffle_from(2, names);
        for (auto& [a, b] : edges) {
            a = names[a];
            b = names[b];
            if (between(0, 1)) std::swap(a, b);
        }
        const auto marked_edge = edges[marked];
        shuffle_from(0, edges);
        marked = std::find(edges.begin(), edges.end(), marked_edge) - edges.begin();
    }

    void put_edges() const {
        for (const auto& [a, b] : edges) {
            put(a, ' ');
            put(b, '\n');
        }
    }

    void put_with_counts() const {
        put(vertices, ' ');
        put(edges.size(), '\n');
        put_edges();
    }
};

[[noreturn]] void usage() {
    std::fputs("usage: generate KIND SIZE [LARGEST]\n", stderr);
    std::exit(2);
}

void put_graph(const std::string& shape, size_t edges) {
    Graph graph;
    if (shape == "tree") {
        graph.grow_trees(edges);
    } else if (shape == "path" || shape == "shuffled-path") {
        graph.grow_path(edges);
    } else if (shape == "ring") {
        graph.grow_path(edges / 3 - 1);
        graph.edges.emplace_back(graph.vertices, 1);
        graph.grow_trees(edges);
    } else if (shape == "ladder") {
        graph.grow_ladder(edges);
    } else if (shape == "random") {
        graph.grow_trees(edges / 2 - 1);
        graph.grow_chords(edges);
    } else {
        usage();
    }
    if (shape == "ring") {
        graph.marked = between(0, edges / 3 - 1);
    } else {
        graph.mark_young_edge();
    }
    if (shape != "path" && shape != "ladder") graph.shuffle();
    graph.put_with_counts();
    std::fprintf(stderr, "%zu\n", graph.marked + 1);
}

// Random heaps almost never cancel, so in about half of the cases the last is made to.
void put_nim_case() {
    constexpr uint64_t LARGEST = 1'000'000'000;
    const uint64_t count = between(1, 10);
    put(count, '\n');
    uint64_t sum = 0;
    for (uint64_t i = 1; i < count; ++i) {
        const uint64_t heap = between(1, LARGEST);
        put(heap, ' ');
        sum ^= heap;
    }
    const bool cancel = between(0, 1) && sum >= 1 && sum <= LARGEST;
    put(cancel ? sum : between(1, LARGEST), '\n');
}

// Heaps are as small as the values of the graphs, so every part has a say in the winner.
void put_composite_case() {
    put_heaps(between(1, 10), 10);

    Graph tree;
    tree.grow_trees(between(1, 9));
    tree.shuffle();
    put(tree.vertices, '\n');
    tree.put_edges();

    Graph graph;
    graph.grow_trees(between(1, 9));
    graph.grow_chords(graph.edges.size() + between(0, 3));
    graph.shuffle();
    graph.put_with_counts();

    put_heaps(between(1, 10), 10);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 3) usage();
    const std::string kind = argv[1];
    const uint64_t size = std::stoull(argv[2]);
    if (kind == "heaps") {
        if (argc < 4) usage();
        put_heaps(size, std::stoull(argv[3]));
    } else if (kind == "nim-cases" || kind == "composite-cases") {
        const auto put_case = kind == "nim-cases" ? put_nim_case : put_composite_case;
        put(size, '\n');
        for (uint64_t i = 0; i < size; ++i) put_case();
    } else {
        put_graph(kind, size);
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout)) {
        std::perror("generate");
        return 1;
    }
}
