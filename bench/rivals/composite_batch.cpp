// composite_batch < "t { k a[k] n e[n-1][2] v m g[m][2] s b[s] }"
// Prints the winner of each sum of heaps, a tree, a graph and a staircase.
#include <string>

#include "graph.h"

int main() {
    Scanner input;
    Graph graph;
    std::string winners;
    for (auto cases = input.number(); cases > 0; --cases) {
        uint64_t value = 0;
        for (auto heaps = input.number(); heaps > 0; --heaps) value ^= input.number();

        const uint32_t tree_size = input.number();
        graph.read(input, tree_size, tree_size - 1);
        value ^= graph.value();

        const uint32_t vertex_count = input.number();
        const uint32_t edge_count = input.number();
        graph.read(input, vertex_count, edge_count);
        value ^= graph.value();

        const uint64_t steps = input.number();
        for (uint64_t height = 0; height < steps; ++height) {
            const uint64_t stones = input.number();
            if (height % 2 == 1) value ^= stones;
        }
        winners += value != 0 ? "first\n" : "second\n";
    }
    std::fwrite(winners.data(), 1, winners.size(), stdout);
}
