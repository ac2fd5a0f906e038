//! JCloisterZone's tile files and add-ons.
