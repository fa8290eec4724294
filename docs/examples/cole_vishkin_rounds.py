"""Cole and Vishkin's 3-colouring, in synchronous rounds."""

from ringbound import LEFT, RIGHT, Algorithm


class ColeVishkin(Algorithm):
    async def run(self, node):
        colour = node.id.value
        for _ in range(4):  # That takes any id below 2^53 to a colour below 6.
            node.send(RIGHT, colour=colour)
            [(_, left)] = await node.next_round()
            place = (colour ^ left.colour).bit_length() - 1
            colour = 2 * place + (colour >> place & 1)
        for removed in 5, 4, 3:
            node.send(LEFT, colour=colour)
            node.send(RIGHT, colour=colour)
            taken = {message.colour for _, message in await node.next_round()}
            if colour == removed:
                colour = min({0, 1, 2} - taken)
        node.output(colour)
