"""Where points come from: toys, sample tables and files. Everything ends in a `Dataset`."""
