export { connectDashboard, type ConnectOptions, type DashboardConnection } from './instance/connect'
export { type Dashboard, dashboard, type DashboardOptions } from './mounted'
