// The finished tray, from the eye of the player who sits at the console.
include <assembly.scad>

step = 9;
$vpt = [0, 0, 120];
$vpr = [90 - atan2(eye.z - 120, -eye.y), 0, 0];
$vpd = norm(eye - [0, 0, 120]);
$vpf = 58;
