-- No limit shows as thousands of PiB, a unit that DuckDB cannot read back.
SELECT
    current_setting('threads') AS threads,
    parse_formatted_bytes(replace(current_setting('memory_limit'), 'PiB', 'TiB')) AS memory;
