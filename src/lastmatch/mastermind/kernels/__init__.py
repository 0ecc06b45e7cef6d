"""The compiled searches. Once their machine code is in the cache, only `work` is imported."""
