//! A figure as bare nodes and edges, for formats that do their own layout.

#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub title: String,
    pub nodes: Vec<GraphNode>,
    pub edges: Vec<GraphEdge>,
}

#[derive(Clone, Debug)]
pub struct GraphNode {
    pub lines: Vec<String>,
    pub role: NodeRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeRole {
    Step,
    /// A verdict or a win.
    End,
    /// The place where a strategy fails.
    Fault,
}

#[derive(Clone, Debug)]
pub struct GraphEdge {
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub both_ways: bool,
}
