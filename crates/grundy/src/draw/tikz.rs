//! A figure as TikZ.
