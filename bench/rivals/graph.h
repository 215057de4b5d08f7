// Green Hackenbush on vertices 1..n with the ground at 1, by one recursive depth-first search.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "scanner.h"

class Graph {
  public:
    // Replaces the graph with edges from the input, leaving out edge `cut` (counted from 1).
    void read(Scanner& input, uint32_t vertex_count, uint32_t edge_count, uint32_t cut = 0) {
        vertices.assign(vertex_count + 1, {});
        arcs.resize(2 * (edge_count + 1));
        loop_parity.clear();
        for (uint32_t edge = 1; edge <= edge_count; ++edge) {
            const uint32_t a = input.number();
            const uint32_t b = input.number();
            if (edge == cut) continue;
            if (a == b) {
                loop_parity.resize(vertex_count + 1);
                loop_parity[a] ^= 1;
            } else {
                link(2 * edge, a, b);
                link(2 * edge + 1, b, a);
            }
        }
    }

    // The Grundy value. The search marks the vertices, so this works once for each `read`.
    uint32_t value() { return search(1, 0, 1).value; }

  private:
    struct Vertex {
        uint32_t first_arc, depth;  // Both are 0 for "none".
    };
    struct Arc {
        uint32_t to, next;
    };
    struct Branch {
        uint32_t value, least_depth_reached;
    };

    void link(uint32_t arc, uint32_t from, uint32_t to) {
        arcs[arc] = {to, vertices[from].first_arc};
        vertices[from].first_arc = arc;
    }

    // A bridge adds one to what it carries (the colon principle); any other edge fuses
    // to a loop, worth *1 (the fusion principle).
    Branch search(uint32_t vertex, uint32_t arc_to_parent, uint32_t depth) {
        vertices[vertex].depth = depth;
        uint32_t value = loop_parity.empty() ? 0 : loop_parity[vertex];
        uint32_t reached = depth;
        for (uint32_t arc = vertices[vertex].first_arc; arc != 0; arc = arcs[arc].next) {
            if (arc == arc_to_parent) continue;
            const uint32_t seen_at = vertices[arcs[arc].to].depth;
            if (seen_at == 0) {
                const Branch child = search(arcs[arc].to, arc ^ 1, depth + 1);
                value ^= child.least_depth_reached > depth ? child.value + 1 : child.value ^ 1;
                reached = std::min(reached, child.least_depth_reached);
            } else if (seen_at < depth) {
                value ^= 1;
                reached = std::min(reached, seen_at);
            }
        }
        return {value, reached};
    }

    std::vector<Vertex> vertices;
    std::vector<Arc> arcs;
    std::vector<uint8_t> loop_parity;  // Empty in a graph without loops.
};
