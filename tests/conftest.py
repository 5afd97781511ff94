import nbformat
import pytest
from hypothesis import settings
from jupyter_client import KernelManager
from nbclient import NotebookClient

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def jupyter_data(tmp_path_factory):
    """Keeps signatures out of the user's own Jupyter folder, in this process and in those that it starts."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter-data")))
        yield


@pytest.fixture(scope="session")
def kernel():
    manager = KernelManager()
    manager.start_kernel()
    yield manager
    manager.shutdown_kernel(now=True)


@pytest.fixture
def execute(kernel, tmp_path):
    """Runs a notebook in a kernel that has forgotten its names but kept its libraries, which are slow to load."""

    def execute(notebook, kernel=kernel, **options):
        forget = f"%reset -f\n__import__('os').chdir({str(tmp_path)!r})"
        notebook.cells.insert(0, nbformat.v4.new_code_cell(forget))
        client = NotebookClient(notebook, kernel, store_widget_state=False, **options)
        try:
            client.execute()
        finally:
            client.kc.stop_channels()
            del notebook.cells[0]

    return execute
