"""One module a job, and the store of models and runs."""
