"""Drive the review app, waiting on its workers."""

import asyncio


async def settle(pilot):
    await pilot.pause()
    await pilot.pause()
    while any(not worker.is_finished for worker in pilot.app.workers):
        await asyncio.sleep(0.01)
    await pilot.pause()


def drive(app, script, size=(80, 24)):
    async def run():
        async with app.run_test(size=size) as pilot:
            await settle(pilot)
            await script(pilot)

    asyncio.run(run())
