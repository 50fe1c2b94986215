// A phone shows a page's notifications only through a service worker. This one does nothing else.

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showTheGame(event.notification.data));
});

async function showTheGame(address) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const game = windows.find(({ url }) => url.split("?")[0] === address);
  await (game ? game.focus() : clients.openWindow(address));
}
