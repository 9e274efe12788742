import { createShop } from './app.js'

const { app } = createShop()
const server = app.listen(process.env.PORT ?? 3000, '127.0.0.1', (error) => {
  if (error) throw error
  const url = `http://127.0.0.1:${server.address().port}`
  console.log(`The shop is at ${url}. To meet its limit of 20 requests in 10 seconds:`)
  console.log(`  curl -s -o /dev/null -w '%{http_code}\\n' '${url}/products?n=[1-25]'`)
})
