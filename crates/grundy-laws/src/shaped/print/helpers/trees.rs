//! The helpers of trees. Each makes one pass over the vertices, with no recursion.

use super::Helper;

pub(crate) const PARENTS: Helper = Helper {
    name: "parents",
    meaning: "the parent of each vertex, which must come before it; the root is 0",
    python: "
def parents(edges):
    parent = [0] * (len(edges) + 1)
    for above, v in edges:
        parent[v] = above
    return parent",
    cpp: "
std::vector<int> parents(const std::vector<std::pair<int, int>>& edges) {
    std::vector<int> parent(edges.size() + 1);
    for (const auto& edge : edges) parent[edge.second] = edge.first;
    return parent;
}",
    rust: "
fn parents(edges: &[(usize, usize)]) -> Vec<usize> {
    let mut parent = vec![0; edges.len() + 1];
    edges.iter().for_each(|&(above, v)| parent[v] = above);
    parent
}",
    ..Helper::PLAIN
};

pub(crate) const CHILD_COUNTS: Helper = Helper {
    name: "child_counts",
    meaning: "the number of children of each vertex",
    python: "
def child_counts(parent):
    out = [0] * len(parent)
    for v in range(1, len(parent)):
        out[parent[v]] += 1
    return out",
    cpp: "
Numbers child_counts(const std::vector<int>& parent) {
    Numbers out(parent.size(), 0);
    for (size_t v = 1; v < parent.size(); v++) out[parent[v]]++;
    return out;
}",
    rust: "
fn child_counts(parent: &[usize]) -> Vec<i64> {
    let mut out = vec![0; parent.len()];
    for v in 1..parent.len() {
        out[parent[v]] += 1;
    }
    out
}",
    ..Helper::PLAIN
};

pub(crate) const DEGREES: Helper = Helper {
    name: "degrees",
    meaning: "the number of neighbours of each vertex",
    python: "
def degrees(parent):
    return [children + (v > 0) for v, children in enumerate(child_counts(parent))]",
    cpp: "
Numbers degrees(const std::vector<int>& parent) {
    Numbers out = child_counts(parent);
    for (size_t v = 1; v < out.size(); v++) out[v]++;
    return out;
}",
    rust: "
fn degrees(parent: &[usize]) -> Vec<i64> {
    child_counts(parent).iter().enumerate().map(|(v, children)| children + i64::from(v > 0)).collect()
}",
    needs: &[&CHILD_COUNTS],
    ..Helper::PLAIN
};

pub(crate) const DEPTHS: Helper = Helper {
    name: "depths",
    meaning: "the distance of each vertex from the root",
    python: "
def depths(parent):
    out = [0] * len(parent)
    for v in range(1, len(parent)):
        out[v] = out[parent[v]] + 1
    return out",
    cpp: "
Numbers depths(const std::vector<int>& parent) {
    Numbers out(parent.size(), 0);
    for (size_t v = 1; v < parent.size(); v++) out[v] = out[parent[v]] + 1;
    return out;
}",
    rust: "
fn depths(parent: &[usize]) -> Vec<i64> {
    let mut out = vec![0; parent.len()];
    for v in 1..parent.len() {
        out[v] = out[parent[v]] + 1;
    }
    out
}",
    ..Helper::PLAIN
};

pub(crate) const SUBTREE_SIZES: Helper = Helper {
    name: "subtree_sizes",
    meaning: "the number of vertices in the subtree of each vertex",
    python: "
def subtree_sizes(parent):
    out = [1] * len(parent)
    for v in reversed(range(1, len(parent))):
        out[parent[v]] += out[v]
    return out",
    cpp: "
Numbers subtree_sizes(const std::vector<int>& parent) {
    Numbers out(parent.size(), 1);
    for (size_t v = parent.size() - 1; v > 0; v--) out[parent[v]] += out[v];
    return out;
}",
    rust: "
fn subtree_sizes(parent: &[usize]) -> Vec<i64> {
    let mut out = vec![1; parent.len()];
    for v in (1..parent.len()).rev() {
        out[parent[v]] += out[v];
    }
    out
}",
    ..Helper::PLAIN
};

pub(crate) const HEIGHTS: Helper = Helper {
    name: "heights",
    meaning: "the longest way down from each vertex",
    python: "
def heights(parent):
    out = [0] * len(parent)
    for v in reversed(range(1, len(parent))):
        out[parent[v]] = max(out[parent[v]], out[v] + 1)
    return out",
    cpp: "
Numbers heights(const std::vector<int>& parent) {
    Numbers out(parent.size(), 0);
    for (size_t v = parent.size() - 1; v > 0; v--) out[parent[v]] = std::max(out[parent[v]], out[v] + 1);
    return out;
}",
    rust: "
fn heights(parent: &[usize]) -> Vec<i64> {
    let mut out = vec![0; parent.len()];
    for v in (1..parent.len()).rev() {
        out[parent[v]] = i64::max(out[parent[v]], out[v] + 1);
    }
    out
}",
    ..Helper::PLAIN
};

pub(crate) const LEAF_DEPTHS: Helper = Helper {
    name: "leaf_depths",
    meaning: "the depths of the vertices that have no child",
    python: "
def leaf_depths(parent):
    return [depth for depth, children in zip(depths(parent), child_counts(parent)) if children == 0]",
    cpp: "
Numbers leaf_depths(const std::vector<int>& parent) {
    Numbers out, depth = depths(parent), children = child_counts(parent);
    for (size_t v = 0; v < parent.size(); v++)
        if (children[v] == 0) out.push_back(depth[v]);
    return out;
}",
    rust: "
fn leaf_depths(parent: &[usize]) -> Vec<i64> {
    let vertices = depths(parent).into_iter().zip(child_counts(parent));
    vertices.filter(|&(_, children)| children == 0).map(|(depth, _)| depth).collect()
}",
    needs: &[&DEPTHS, &CHILD_COUNTS],
    ..Helper::PLAIN
};

pub(crate) const BRANCH_SIZES: Helper = Helper {
    name: "branch_sizes",
    meaning: "the sizes of the subtrees under the root",
    python: "
def branch_sizes(parent):
    return [size for v, size in enumerate(subtree_sizes(parent)) if v > 0 and parent[v] == 0]",
    cpp: "
Numbers branch_sizes(const std::vector<int>& parent) {
    Numbers out, sizes = subtree_sizes(parent);
    for (size_t v = 1; v < parent.size(); v++)
        if (parent[v] == 0) out.push_back(sizes[v]);
    return out;
}",
    rust: "
fn branch_sizes(parent: &[usize]) -> Vec<i64> {
    let sizes = subtree_sizes(parent);
    (1..parent.len()).filter(|&v| parent[v] == 0).map(|v| sizes[v]).collect()
}",
    needs: &[&SUBTREE_SIZES],
    ..Helper::PLAIN
};

pub(crate) const FOLD: Helper = Helper {
    name: "fold",
    meaning: "a value for each vertex, from the root on, which a function gives from the values below it",
    python: "
def fold(parent, f):
    out = [0] * len(parent)
    below = [[] for _ in parent]
    for v in reversed(range(len(parent))):
        out[v] = f(below[v])
        below[parent[v]].append(out[v])
    return out",
    cpp: "
template <class F>
Numbers fold(const std::vector<int>& parent, F f) {
    Numbers out(parent.size());
    std::vector<Numbers> below(parent.size());
    for (size_t v = parent.size(); v-- > 0;) {
        out[v] = f(below[v]);
        below[parent[v]].push_back(out[v]);
    }
    return out;
}",
    rust: "
fn fold(parent: &[usize], f: impl Fn(&[i64]) -> i64) -> Vec<i64> {
    let mut out = vec![0; parent.len()];
    let mut below = vec![Vec::new(); parent.len()];
    for v in (0..parent.len()).rev() {
        out[v] = f(&below[v]);
        below[parent[v]].push(out[v]);
    }
    out
}",
    ..Helper::PLAIN
};

pub(crate) const DIAMETER: Helper = Helper {
    name: "diameter",
    meaning: "the number of edges of a longest path",
    python: "
def diameter(parent):
    height = [0] * len(parent)
    result = 0
    for v in reversed(range(1, len(parent))):
        result = max(result, height[parent[v]] + height[v] + 1)
        height[parent[v]] = max(height[parent[v]], height[v] + 1)
    return result",
    cpp: "
long long diameter(const std::vector<int>& parent) {
    Numbers height(parent.size());
    long long result = 0;
    for (size_t v = parent.size() - 1; v > 0; v--) {
        result = std::max(result, height[parent[v]] + height[v] + 1);
        height[parent[v]] = std::max(height[parent[v]], height[v] + 1);
    }
    return result;
}",
    rust: "
fn diameter(parent: &[usize]) -> i64 {
    let mut height = vec![0; parent.len()];
    let mut result = 0;
    for v in (1..parent.len()).rev() {
        result = i64::max(result, height[parent[v]] + height[v] + 1);
        height[parent[v]] = i64::max(height[parent[v]], height[v] + 1);
    }
    result
}",
    ..Helper::PLAIN
};

pub(crate) const MATCHING: Helper = Helper {
    name: "matching",
    meaning: "the most edges that share no vertex",
    python: "
def matching(parent):
    used = [False] * len(parent)
    for v in reversed(range(1, len(parent))):
        if not used[v] and not used[parent[v]]:
            used[v] = used[parent[v]] = True
    return sum(used) // 2",
    cpp: "
long long matching(const std::vector<int>& parent) {
    std::vector<char> used(parent.size());
    for (size_t v = parent.size() - 1; v > 0; v--)
        if (!used[v] && !used[parent[v]]) used[v] = used[parent[v]] = 1;
    return std::count(used.begin(), used.end(), 1) / 2;
}",
    rust: "
fn matching(parent: &[usize]) -> i64 {
    let mut used = vec![0; parent.len()];
    for v in (1..parent.len()).rev() {
        if used[v] + used[parent[v]] == 0 {
            used[v] = 1;
            used[parent[v]] = 1;
        }
    }
    used.iter().sum::<i64>() / 2
}",
    ..Helper::PLAIN
};
