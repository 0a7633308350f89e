# Degrees on WGS 84.
float64 lat
float64 lon
