import { createChat } from './app.js'

const server = createChat().listen(process.env.PORT ?? 3000, '127.0.0.1', () => {
  console.log(`The chat is at ws://127.0.0.1:${server.address().port}/chat`)
})
