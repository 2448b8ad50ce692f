"""The bundled solvers: a folder per problem, a file per method."""
