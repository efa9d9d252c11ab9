-- Only the file is moved into place, not its write-ahead log.
ATTACH {{ file }} AS {{ target_name }} (STORAGE_VERSION 'v1.4.0');

COPY FROM DATABASE {{ source_name }} TO {{ target_name }};  -- noqa: PRS

CHECKPOINT {{ target_name }};
