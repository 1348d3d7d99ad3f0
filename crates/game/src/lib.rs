//! The rules of Onecave.
