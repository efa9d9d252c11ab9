SET enable_progress_bar = false;

-- By default the allocator keeps up to 512 MB that queries have freed.
SET allocator_flush_threshold = '32MB';
SET allocator_bulk_deallocation_flush_threshold = '32MB';
