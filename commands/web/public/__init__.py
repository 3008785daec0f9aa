"""The pages that anybody may read. Each is a function of the public log alone."""
