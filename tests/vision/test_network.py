import os
import subprocess
import sys

READ = "import numpy, vision.reader; vision.reader.Reader().read(numpy.zeros((480, 640, 3), 'uint8'))"


def test_onnx_runtime_stores_no_identifier_to_report_with(tmp_path):
    """It keeps one in the home folder while its telemetry is on."""
    settings = {"HOME": str(tmp_path), "PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", READ], env=settings, check=True)
    assert list(tmp_path.rglob("*")) == []
