"""Once this has run, as a module or as a server's config file, a kernel's ports are held until it binds them.

jupyter_client finds a free port and lets go of it, so a parallel test can take it first and the kernel dies.
"""

from ephemeral_port_reserve import reserve
from jupyter_client.connect import LocalPortCache

LocalPortCache.find_available_port = staticmethod(reserve)
