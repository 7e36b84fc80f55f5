//! The editor, driven by gestures and keys as a person drives it.
#![cfg(test)]

mod arranging;
mod cells;
mod clients;
mod connectors;
mod copying;
mod drawing;
mod finding;
mod groups;
mod marks;
mod notes;
mod person;
mod random;
mod reopening;
mod reshaping;
mod selecting;
mod slides;
mod styles;
mod tables;
mod typing;
mod view;
mod zones;
