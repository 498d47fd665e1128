// The places that checks.py measures between, in the tray's own frame.
include <dimensions.scad>
use <console.scad>
use <mast.scad>

// Square corners, so a real cable takes a little less. It is folded once, where it turns towards the tray.
function ribbon_route() = let (socket = in_tray(camera_socket()), slot = in_tray(ribbon_slot()), over = socket.z + 8) [
    socket - [0, 0, 5], [socket.x, socket.y, over], [0, socket.y, over], [0, slot.y, over], [0, slot.y, -1],
    [0, mast_y - 1.5, -1], [0, mast_y - 1.5, arm_z - 2], [0, 5, arm_z - 2]];

echo(ribbon = ribbon_route());
echo(header_pins = [for (pin = header_pins()) in_tray(pin)]);
echo(display_pins = [for (pin = display_pins()) in_tray(pin)]);
echo(display_middle = in_tray(display_middle()));
echo(roof = [for (point = roof_line()) in_tray([0, point.x, point.y])]);
echo(lip = [0, lip_edge().x, lip_edge().y]);
echo(eye = eye);
