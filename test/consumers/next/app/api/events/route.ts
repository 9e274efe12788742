import { limit } from '../../../limits'

export const GET = limit(
  () => new Response(new ReadableStream({ start: (stream) => stream.enqueue(Buffer.from('data: 1\n\n')) })),
)
