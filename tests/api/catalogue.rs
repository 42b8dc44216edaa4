//! The facts about models that are built in.
