-- READ_WRITE holds for the copy even when the source is open read-only.
ATTACH {{ path }} AS {{ catalog }} (READ_WRITE, STORAGE_VERSION 'v1.4.0');
