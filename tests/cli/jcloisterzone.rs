//! `check` on JCloisterZone files, `import`, and `export --to jcloisterzone`.
