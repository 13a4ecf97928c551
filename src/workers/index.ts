export { type PoolRouteOptions, RoutePool, type RoutePoolOptions, type RouteQuery } from './route-pool.js'
