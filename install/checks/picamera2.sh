#!/bin/bash
# Runs the camera driver against the real picamera2 on libcamera's virtual camera, in a throwaway Debian Trixie.
set -euo pipefail

# shellcheck source=install/checks/roots.sh
. "$(dirname "$0")/roots.sh"

RELEASES=(0.3.31 0.3.38) # those of Raspberry Pi OS Bookworm and Trixie

make_root trixie
step "Installing libcamera and picamera2's dependencies"
# Trixie's own libcamera is older than picamera2 needs.
echo "deb http://deb.debian.org/debian trixie-backports main" >>"$root/etc/apt/sources.list"
inside bash -ec '
    apt-get -qq update
    apt-get -qq install -y --no-install-recommends python3-venv python3-prctl \
        python3-libcamera/trixie-backports libcamera-ipa/trixie-backports -t trixie-backports >/dev/null
    python3 -m venv --system-site-packages /venv
    /venv/bin/pip install --quiet av jsonschema opencv-python-headless piexif pillow simplejpeg tqdm videodev2'
for release in "${RELEASES[@]}"; do
    step "picamera2 $release"
    inside /venv/bin/pip install --quiet --no-deps "picamera2==$release"
    inside env PYTHONPATH=/src timeout 120 /venv/bin/python /src/install/checks/virtual_camera.py
done
