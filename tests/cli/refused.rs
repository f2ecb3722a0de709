//! Refused pages, kinds of error, and advice.
