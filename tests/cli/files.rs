//! Links, owners and staging files.
