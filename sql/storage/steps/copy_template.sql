COPY FROM DATABASE {{ template }} TO {{ target_name }};  -- noqa: PRS
