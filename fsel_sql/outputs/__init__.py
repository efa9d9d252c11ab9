"""Reports, published copies, exported models and notebook displays."""
