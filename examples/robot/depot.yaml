image: depot.pgm
resolution: 0.05
origin: [-2.0, -4.0, 0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
