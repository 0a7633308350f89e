# A place on WGS 84 and a direction of travel.
float64 lat
float64 lon
float64 course_deg  # Clockwise from true north.
