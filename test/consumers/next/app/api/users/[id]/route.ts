import { redirect } from 'next/navigation'
import { limit } from '../../../../limits'

export const POST = limit(async (request, { params }: RouteContext<'/api/users/[id]'>) =>
  Response.json({ ...(await params), ...(await request.json()) }),
)

export const PUT = limit(() => redirect('/'))
