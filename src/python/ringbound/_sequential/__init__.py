"""The sequential style: `async def run`, turned into handlers.

translate.py rewrites the source, frames.py and calls.py run it, and fields.py and keeping.py store
it between two steps. process.py has the handlers. A file without `async def run` imports only
style.py, scopes.py and waits.py.
"""
