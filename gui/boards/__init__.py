"""A picture per problem, and a generic one."""
