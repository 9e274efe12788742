import { dashboard } from '@spillway/dashboard'
import { spillway } from '../../../limits'

const page = dashboard(spillway, { token: 'a-token-for-this-test-alone', path: '/spillway' })

export { page as DELETE, page as GET, page as POST, page as PUT }
