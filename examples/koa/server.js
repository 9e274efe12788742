import { createApi } from './app.js'

const { app } = createApi()
const server = app.listen(process.env.PORT ?? 3000, '127.0.0.1', () => {
  const url = `http://127.0.0.1:${server.address().port}`
  console.log(`The API is at ${url}. To use up the free plan:`)
  console.log(`  curl -w '\\n' -H 'X-Api-Key: free-key' '${url}/weather?city=oslo&n=[1-6]'`)
})
