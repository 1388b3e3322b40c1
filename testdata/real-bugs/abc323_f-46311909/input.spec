xa in -1e17..1e17, ya in -1e17..1e17, xb in -1e17..1e17, yb in -1e17..1e17, xc in -1e17..1e17, yc in -1e17..1e17
require xa != xb or ya != yb
require xb != xc or yb != yc
